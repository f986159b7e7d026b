// A page of real MUI components. What they report to React is written to #state, for the spec to confirm.
import * as Mui from '@mui/material';
import { DataGrid } from '@mui/x-data-grid';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import dayjs from 'dayjs';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const CITIES = ['Lima', 'Lisbon', 'London', 'New York', 'Oslo', 'York'];
const ORDERS = Array.from({ length: 100 }, (_, i) => ({
  id: i + 1,
  order: `Order ${i + 1}`,
  city: CITIES[i % CITIES.length],
  total: `$${(i + 1) * 7}`,
}));

function Choice({ label, options, multiple, value, onChange }) {
  return (
    <Mui.FormControl sx={{ width: 200 }}>
      <Mui.InputLabel id={label}>{label}</Mui.InputLabel>
      <Mui.Select labelId={label} label={label} multiple={multiple} value={value} onChange={onChange}>
        {options.map((option) => (
          <Mui.MenuItem key={option} value={option}>
            {option}
          </Mui.MenuItem>
        ))}
      </Mui.Select>
    </Mui.FormControl>
  );
}

function App() {
  const [state, setState] = useState({ plan: '', extras: [] });
  const [rows, setRows] = useState(ORDERS);
  const [doomed, setDoomed] = useState();
  const set = (change) => setState((old) => ({ ...old, ...change }));
  const columns = [
    { field: 'order', headerName: 'Order', width: 160 },
    { field: 'city', headerName: 'Destination', width: 160 },
    { field: 'total', headerName: 'Total', width: 120 },
    {
      field: 'actions',
      headerName: 'Actions',
      renderCell: ({ row }) => <Mui.Button onClick={() => setDoomed(row)}>Delete</Mui.Button>,
    },
  ];
  const remove = () => {
    setRows(rows.filter((row) => row !== doomed));
    set({ deleted: doomed.order });
    setDoomed();
  };
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Mui.Stack spacing={2} sx={{ p: 2 }} id="state" data-state={JSON.stringify(state)}>
        <Mui.Stack direction="row" spacing={2}>
          <Choice
            label="Plan"
            options={['Free', 'Team', 'Team Plus']}
            value={state.plan}
            onChange={({ target }) => set({ plan: target.value })}
          />
          <Choice
            multiple
            label="Extras"
            options={['Backups', 'Support', 'Audit log']}
            value={state.extras}
            onChange={({ target }) => set({ extras: target.value })}
          />
          <Mui.Autocomplete
            options={CITIES}
            sx={{ width: 200 }}
            onChange={(_, city) => set({ city })}
            renderInput={(params) => <Mui.TextField {...params} label="City" />}
          />
          <Mui.Autocomplete
            multiple
            options={['Fragile', 'Gift', 'Urgent']}
            sx={{ width: 300 }}
            onChange={(_, tags) => set({ tags })}
            renderInput={(params) => <Mui.TextField {...params} label="Tags" />}
          />
          <DatePicker
            label="Start date"
            referenceDate={dayjs('2026-03-01')}
            onChange={(date) => set({ date: date?.format('YYYY-MM-DD') })}
          />
        </Mui.Stack>
        <Mui.Stack direction="row" spacing={2}>
          <Mui.FormControlLabel
            label="Send receipts"
            control={<Mui.Switch onChange={(_, receipts) => set({ receipts })} />}
          />
          <Mui.FormControl>
            <Mui.FormLabel id="billing">Billing</Mui.FormLabel>
            <Mui.RadioGroup row aria-labelledby="billing" onChange={(_, billing) => set({ billing })}>
              <Mui.FormControlLabel value="monthly" label="Monthly" control={<Mui.Radio />} />
              <Mui.FormControlLabel value="yearly" label="Yearly" control={<Mui.Radio />} />
            </Mui.RadioGroup>
          </Mui.FormControl>
        </Mui.Stack>
        <Mui.Typography variant="h5">Orders</Mui.Typography>
        <div style={{ height: 420 }}>
          <DataGrid
            rows={rows}
            columns={columns}
            checkboxSelection
            disableRowSelectionOnClick
            onRowSelectionModelChange={({ ids }) => set({ selected: [...ids] })}
          />
        </div>
      </Mui.Stack>
      <Mui.Dialog open={Boolean(doomed)} onClose={() => setDoomed()}>
        <Mui.DialogTitle>Delete order</Mui.DialogTitle>
        <Mui.DialogContent>
          <Mui.TextField label="Reason" margin="dense" onChange={({ target }) => set({ reason: target.value })} />
        </Mui.DialogContent>
        <Mui.DialogActions>
          <Mui.Button onClick={() => setDoomed()}>Cancel</Mui.Button>
          <Mui.Button onClick={remove}>Delete</Mui.Button>
        </Mui.DialogActions>
      </Mui.Dialog>
    </LocalizationProvider>
  );
}

createRoot(document.querySelector('#root')).render(<App />);
